-- A writer's session with the plugin, and no set-up.
local w = require('writer')

vim.fn.mkdir('one/.git', 'p')
w.write_notes('one/a.md', {
  'Please ascertain the cause before you commence the repair.',
  '',
  'We are gonna close the café early. Guests are gonna need a key.',
  '',
  'The report was written by the new intern.',
})
vim.cmd.edit('one/a.md')
local original = w.text()
local all = { 'utilize', 'ascertain', 'commence', 'gonna', 'gonna' }

local function undo()
  w.press('u')
  assert(w.text() == original, w.text())
  w.await_underlined(all)
end

require('reword').status()
w.await_underlined(all)
assert(w.hover('commence'):find('Plainer.*start'))

w.code_action('commence', 'quickfix')
w.choose('^Replace "commence" with "start"')
w.await('the quick fix', function() return w.text() == original:gsub('commence', 'start') end)
undo()

-- The writer types through a slow rewrite: this first one loads the model.
w.move_to('utilize')
vim.cmd('Reword simplify')
local client = vim.lsp.get_clients({ name = 'reword' })[1]
local opened_while_typing
local typist = assert(vim.uv.new_timer())
typist:start(50, 50, vim.schedule_wrap(function()
  local waiting = vim.iter(pairs(client.requests)):any(function(_, request) return request.method == 'reword/suggest' end)
  if not waiting and typist:is_active() then
    typist:stop()
    vim.defer_fn(function()
      opened_while_typing = w.menu_is_open()
      vim.api.nvim_input('<CR><Esc>')
    end, 100)
  end
end))
vim.api.nvim_feedkeys('ggODraft 👩‍💻 one.', 'tx!', true)
assert(opened_while_typing == false, 'the picker opened in Insert mode')
w.choose('^Simplify: ', function()
  local _, preview = w.float()
  local old = vim.iter(vim.api.nvim_buf_get_extmarks(preview, -1, 0, -1, { details = true })):find(function(mark)
    return mark[4].hl_group == 'RewordOld' and vim.api.nvim_buf_get_text(preview, mark[2], mark[3], mark[2], mark[4].end_col, {})[1]:find('utilize')
  end)
  assert(old and w.text():find('utilize'), 'no preview before the edit')
end)
w.await_underlined({ 'ascertain', 'commence', 'gonna', 'gonna' })
assert(not w.float(), 'the preview stayed open')
assert(vim.startswith(w.text(), 'Draft 👩‍💻 one.\n\n# Notes 👩‍💻\n\n- '), w.text())
w.assert_markup_kept()
w.press('u')
undo()

-- A sentence that changes under the picker is left alone.
w.move_to('utilize')
vim.cmd('Reword simplify')
w.choose('^Simplify: ', function() w.press('iseldom <Esc>') end)
w.await_messages({ 'the sentence has changed' })
assert(w.text() == original:gsub('utilize', 'seldom utilize'), w.text())
undo()

vim.api.nvim_exec_autocmds('CursorMoved', { buffer = 0 }) -- a script's moves send no event
w.await('the scores', function() return require('reword').status():find('^grade %d+, formality %-?%d') ~= nil end)

-- A selection is one undo step, and its edits can be taken one by one.
w.move_to('We are')
w.press('V:Reword formalize<CR>')
w.choose('^Formalize 2 sentences: ')
w.await_underlined({ 'utilize', 'ascertain', 'commence' })
undo()
w.move_to('We are')
w.press('v$<Cmd>Reword formalize<CR>')
w.choose('^Take only some edits')
w.choose('^%[x%] ".*gonna')
w.choose('^Apply')
w.await_underlined({ 'utilize', 'ascertain', 'commence', 'gonna' })
assert(w.paragraph('gonna'):find('^[^.]*gonna'), w.text())
undo()

-- A second project shares the server, and keeps its own exceptions.
vim.fn.mkdir('two/.git', 'p')
vim.fn.writefile({ 'We utilize it.' }, 'two/b.txt')
vim.cmd.split('two/b.txt')
w.await_underlined({ 'utilize' })
w.code_action('utilize', 'quickfix')
w.choose('^Allow this word')
w.await_underlined({})
assert(vim.deep_equal(vim.fn.readfile('two/.reword.toml'), { 'allow = ["utilize"]' }))
assert(#vim.lsp.get_clients() == 1)
vim.cmd.close()

local report = w.health()
assert(report:find('base model is on this machine') and not report:find('ERROR') and not report:find('WARNING'), report)
assert(vim.deep_equal(vim.fn.getcompletion('Reword s', 'cmdline'), { 'simplify' }))
vim.cmd.help(':Reword')
vim.cmd.close()

w.move_to('report')
vim.cmd('Reword restructure')
w.choose(': ')
assert(w.text() ~= original and w.paragraph('report'):find('intern'), w.text())
undo()

-- The code action menu leads to the plugin's picker too.
w.move_to('report')
w.press('gra')
w.choose('^Restructure…')
w.choose(': ', function() assert(w.float(), 'no preview') end)
undo()

w.move_to('report')
vim.cmd('Reword restructure (S(NP)(VP')
w.await_messages({ 'Cannot rewrite' })

w.finish()
