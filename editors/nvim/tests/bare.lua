-- A writer's session with no plugin.
local w = require('writer')

w.write_notes('a.md', {
  'Café 👩‍💻 staff will commence work soon.',
  '',
  'They must ascertain the cause.',
  '',
  'It is gonna rain.',
  '',
  'The report was written by the new intern.',
})
vim.fn.writefile({ '# Our own words.' }, '.reword.toml')

vim.lsp.config('reword', { cmd = { 'reword', 'lsp' }, filetypes = { 'markdown' } })
vim.lsp.enable('reword')
vim.cmd.edit('a.md')
w.await_underlined({ 'utilize', 'commence', 'ascertain', 'gonna' })
assert(w.hover('utilize'):find('Plainer.*use'))

-- The buffer is still at version 0, for which Neovim would apply a stale edit.
w.code_action('utilize', 'refactor.rewrite.simplify')
w.choose('^Simplify: ', function() w.press('ggODraft.<CR><Esc>') end)
w.await_underlined({ 'commence', 'ascertain', 'gonna' })
assert(vim.startswith(w.text(), 'Draft.\n\n# Notes 👩‍💻\n\n- '), w.text())
w.assert_markup_kept()

local want = w.text():gsub('commence', 'start')
w.code_action('commence', 'quickfix')
w.choose('^Replace "commence" with "start"')
w.await('the quick fix', function() return w.text() == want end)

w.code_action('gonna', 'refactor.rewrite.formalize')
w.choose(': ')
w.await_underlined({ 'ascertain' })
w.press('u')
assert(w.text() == want, w.text())

w.code_action('ascertain', 'quickfix')
w.choose('^Allow this word')
w.await_underlined({ 'gonna' })
local saved = vim.fn.readfile('.reword.toml')
assert(vim.deep_equal(saved, { '# Our own words.', 'allow = ["ascertain"]' }), vim.inspect(saved))

vim.fn.writefile({ 'tone = "casual"' }, '.reword.toml', 'a')
w.await_underlined({})

-- After a restart, the allowed word stays quiet.
local first = vim.lsp.get_clients({ name = 'reword' })[1]
first:stop()
w.await('the server stop', function() return vim.lsp.get_client_by_id(first.id) == nil end)
w.press('Go<CR>We utilize it.<Esc>')
vim.cmd.doautocmd('FileType')
w.await_underlined({ 'utilize' })

-- The full menu opens at once, and the rewrites come in a second one.
w.move_to('report')
w.press('gra')
w.choose('^Restructure…')
w.choose(': ')
w.await('a new shape', function() return not w.text():find('The report was written by the new intern.', 1, true) end)
assert(w.paragraph('report'):find('intern'), w.text())

w.finish()
