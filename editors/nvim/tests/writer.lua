-- What a writer does and sees, for the scripts beside this one. Each runs in an empty folder.
local M = { messages = {} }

local PATIENCE_MS = 2 * 60 * 1000
local REWRITE_MS = 9 * 60 * 1000 -- the first may have to download the model

local menus = {}

---@diagnostic disable: duplicate-set-field
vim.notify = function(message) table.insert(M.messages, message) end
vim.lsp.handlers['window/showMessage'] = function(_, params) vim.notify(params.message) end -- as from Neovim 0.12 on
vim.ui.select = function(items, options, on_choice)
  table.insert(menus, { items = items, titles = vim.tbl_map(options.format_item, items), on_choice = on_choice })
end

function M.text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

--- The paragraph that holds some text, on one line.
function M.paragraph(part)
  local found = vim.iter(vim.split(M.text(), '\n\n')):find(function(text) return text:find(part, 1, true) end)
  return (assert(found, 'no ' .. part .. ' in ' .. M.text()):gsub('\n%s*', ' '))
end

--- Writes a file that opens with a wrapped, marked-up sentence, and goes on with some lines.
function M.write_notes(path, lines)
  vim.fn.writefile(vim.list_extend({
    '# Notes 👩‍💻',
    '',
    '- We **utilize** the [tool](https://example.com/a_b) to run',
    '  `make all` at night.',
    '',
  }, lines), path)
end

--- Checks that a rewrite of the notes' first sentence kept its emphasis, link and code.
function M.assert_markup_kept()
  assert(M.paragraph('make all'):find('%*%*%a[%a ]*%*%*.* %[.*%]%(https://example.com/a_b%).* `make all`'), M.text())
end

function M.await(what, condition, timeout_ms)
  if not vim.wait(timeout_ms or PATIENCE_MS, condition, 50) then
    error(('never saw %s in %q, after the messages %s'):format(what, M.text(), vim.inspect(M.messages)), 2)
  end
end

function M.await_underlined(want)
  M.await('underlines on ' .. vim.inspect(want), function()
    local got = vim.tbl_map(function(d)
      local ok, lines = pcall(vim.api.nvim_buf_get_text, 0, d.lnum, d.col, d.end_lnum, d.end_col, {})
      return ok and table.concat(lines, '\n') or ''
    end, vim.diagnostic.get(0))
    return vim.deep_equal(got, want)
  end)
end

--- Checks every message since the last check, each by a part of its text.
function M.await_messages(parts)
  M.await('the messages ' .. vim.inspect(parts), function() return #M.messages >= #parts end)
  assert(#M.messages == #parts, vim.inspect(M.messages))
  for i, part in ipairs(parts) do
    assert(M.messages[i]:find(part, 1, true), vim.inspect(M.messages))
  end
  M.messages = {}
end

function M.move_to(word)
  assert(vim.fn.search('\\V' .. word, 'cw') > 0, 'no ' .. word .. ' in ' .. M.text())
end

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

function M.menu_is_open()
  return #menus > 0
end

--- Waits for a menu, and picks the first entry whose title matches a pattern.
function M.choose(pattern, while_open)
  local refused = function(message) return not message:find('downloading') end
  M.await('a menu', function() return M.menu_is_open() or vim.iter(M.messages):any(refused) end, REWRITE_MS)
  local menu = assert(table.remove(menus, 1), vim.inspect(M.messages))
  M.messages = vim.tbl_filter(refused, M.messages)
  for i, title in ipairs(menu.titles) do
    if title:find(pattern) then
      print('chose ' .. title .. '\n')
      if while_open then
        while_open()
      end
      vim.o.undolevels = vim.o.undolevels -- a key press would close the undo step
      return menu.on_choice(menu.items[i], i)
    end
  end
  error(('no %q among %s'):format(pattern, vim.inspect(menu.titles)), 2)
end

function M.code_action(word, kind)
  M.move_to(word)
  vim.lsp.buf.code_action({ context = { only = { kind }, diagnostics = {} } })
end

--- The floating window's text and buffer, if one is open.
function M.float()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then
      local bufnr = vim.api.nvim_win_get_buf(window)
      return table.concat(vim.api.nvim_buf_get_lines(bufnr, 0, -1, true), '\n'), bufnr
    end
  end
end

function M.hover(word)
  M.move_to(word)
  M.press('K')
  M.await('a hover', function() return M.float() ~= nil end)
  local text = M.float()
  vim.cmd.fclose()
  return text
end

function M.health()
  vim.cmd.checkhealth('reword')
  M.await('the health report', function() return vim.bo.filetype == 'checkhealth' end)
  local report = M.text()
  vim.cmd.bwipeout()
  return report
end

function M.finish()
  M.await_messages({})
  print('reached the end\n')
  vim.cmd('qa!')
end

return M
