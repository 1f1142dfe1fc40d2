-- A writer's session in Neovim with no plugin. Run it in an empty folder:
--   nvim --clean --headless -n -l neovim.lua PATH_TO_REWORD

local PATIENCE_MS = 60 * 1000
local FIRST_REWRITE_MS = 9 * 60 * 1000 -- it may have to download the model

---@param what string
---@param condition fun(): boolean
---@param timeout_ms? integer
local function await(what, condition, timeout_ms)
  if not vim.wait(timeout_ms or PATIENCE_MS, condition, 20) then
    error(('never saw %s in %s'):format(what, vim.inspect(vim.api.nvim_buf_get_lines(0, 0, -1, true))), 2)
  end
end

---@return string
local function buffer_text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

---@param want string[]
local function await_underlined(want)
  await('underlines on ' .. vim.inspect(want), function()
    local got = vim.tbl_map(function(d)
      local ok, lines = pcall(vim.api.nvim_buf_get_text, 0, d.lnum, d.col, d.end_lnum, d.end_col, {})
      return ok and table.concat(lines, '\n') or ''
    end, vim.diagnostic.get(0))
    return vim.deep_equal(got, want)
  end)
end

---@param word string
local function move_to(word)
  assert(vim.fn.search('\\V' .. word, 'cw') > 0, 'no ' .. word .. ' in the buffer')
end

--- Opens the code action menu on a word, and picks the entry whose title starts as given.
---@param word string
---@param kind string
---@param title string
---@param while_open? fun() what the writer does before choosing
local function choose(word, kind, title, while_open)
  local titles ---@type string[]?
  local select, notify = vim.ui.select, vim.notify
  ---@param message string
  vim.notify = function(message)
    titles = message:find('No code actions') and {} or titles
    notify(message)
  end
  local chosen = false
  ---@param items { action: lsp.CodeAction }[]
  ---@param on_choice fun(item: table?)
  vim.ui.select = function(items, _, on_choice)
    titles = {}
    for _, item in ipairs(items) do
      table.insert(titles, item.action.title)
      if not chosen and vim.startswith(item.action.title, title) then
        chosen = true
        if while_open then
          while_open()
        end
        on_choice(item)
      end
    end
  end
  move_to(word)
  vim.lsp.buf.code_action({ context = { only = { kind } } })
  await('a menu', function() return titles ~= nil end, FIRST_REWRITE_MS)
  vim.ui.select, vim.notify = select, notify
  assert(chosen, ('no %q among %s'):format(title, vim.inspect(titles)))
end

---@param method string
---@param params table
---@return any
local function request(method, params)
  local client = vim.lsp.get_clients({ name = 'reword' })[1]
  return assert(client:request_sync(method, params, PATIENCE_MS, 0)).result
end

local document = {
  '# Notes 👩‍💻',
  '',
  '- We **utilize** the [tool](https://example.com/a_b) to run',
  '  `make all` at night.',
  '',
  'Café 👩‍💻 staff will commence work soon.',
  '',
  'They must ascertain the cause.',
  '',
  'It is gonna rain.',
}
vim.fn.writefile(document, 'a.md')
vim.fn.writefile({ '# Our own words.' }, '.reword.toml')

vim.lsp.config('reword', { cmd = { arg[1], 'lsp' }, filetypes = { 'markdown' } })
vim.lsp.enable('reword')
vim.cmd.edit('a.md')
await_underlined({ 'utilize', 'commence', 'ascertain', 'gonna' })

move_to('utilize')
local hover = request('textDocument/hover', vim.lsp.util.make_position_params(0, 'utf-8'))
assert(hover.contents.value:find('use'), hover.contents.value)

-- The buffer is still at version 0, for which Neovim would apply a stale edit.
choose('utilize', 'refactor.rewrite.simplify', 'Simplify: We use the tool to run', function()
  vim.api.nvim_buf_set_lines(0, 0, 0, true, { 'Draft.', '' })
end)
local want = 'Draft.\n\n' .. table.concat(document, '\n'):gsub('utilize', 'use')
await('the rewrite', function() return buffer_text() == want end)
await_underlined({ 'commence', 'ascertain', 'gonna' })

choose('commence', 'quickfix', 'Replace "commence" with "start"')
want = want:gsub('commence', 'start')
await('the quick fix', function() return buffer_text() == want end)

choose('ascertain', 'quickfix', 'Allow this word')
await_underlined({ 'gonna' })
local saved = vim.fn.readfile('.reword.toml')
assert(vim.deep_equal(saved, { '# Our own words.', 'allow = ["ascertain"]' }), vim.inspect(saved))

vim.fn.writefile({ 'tone = "casual"' }, '.reword.toml', 'a')
await_underlined({})

-- After a restart, the allowed word stays quiet.
local first = vim.lsp.get_clients({ name = 'reword' })[1]
vim.lsp.enable('reword', false)
await('the server stop', function() return vim.lsp.get_client_by_id(first.id) == nil end)
vim.api.nvim_buf_set_lines(0, -1, -1, true, { '', 'We utilize it.' })
vim.lsp.enable('reword')
vim.cmd.doautocmd('FileType')
await_underlined({ 'utilize' })

vim.cmd('qa!')
