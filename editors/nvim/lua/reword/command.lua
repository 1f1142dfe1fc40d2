-- The :Reword command.
local rewrite = require('reword.rewrite')
local server = require('reword.server')

local M = {}

local SUBCOMMANDS = { 'simplify', 'formalize', 'restructure', 'cancel' }

---@param line string the command line up to the cursor
---@return string[]
function M.complete(line)
  local typed = line:match('Rew%a*%s+(%a*)$')
  return vim.tbl_filter(function(name) return typed and vim.startswith(name, typed) end, SUBCOMMANDS)
end

--- The cursor, the selected characters, or else the lines of the command's range.
---@param command vim.api.keyset.create_user_command.command_args
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Range
local function range_of(command, encoding)
  local first, last, ranged = command.line1, command.line2, command.range > 0
  if vim.fn.mode():match('^[vV\22]') then -- a <Cmd> mapping stays in Visual mode, and passes no range
    vim.cmd.normal({ vim.keycode('<Esc>'), bang = true })
    first, last, ranged = vim.fn.line("'<"), vim.fn.line("'>"), true
  end
  if not ranged then
    return vim.lsp.util.make_range_params(0, encoding).range
  elseif command.range ~= 1 and vim.fn.visualmode() == 'v' and first == vim.fn.line("'<") and last == vim.fn.line("'>") then
    return vim.lsp.util.make_given_range_params(nil, nil, 0, encoding).range
  end
  return { start = { line = first - 1, character = 0 }, ['end'] = { line = last, character = 0 } }
end

---@param command vim.api.keyset.create_user_command.command_args
---@param task string
---@param template string
local function start(command, task, template)
  local bufnr = vim.api.nvim_get_current_buf()
  local client, problem = server.require_client(bufnr)
  if not client then
    rewrite.say(assert(problem), vim.log.levels.WARN)
  elseif not vim.bo.modifiable then
    rewrite.say("this buffer cannot be changed: 'modifiable' is off.", vim.log.levels.WARN)
  else
    rewrite.start(client, bufnr, {
      textDocument = vim.lsp.util.make_text_document_params(bufnr),
      range = range_of(command, client.offset_encoding),
      task = task,
      template = template,
    })
  end
end

---@param command vim.api.keyset.create_user_command.command_args
function M.run(command)
  local task, template = vim.trim(command.args):match('^(%S*)%s*(.*)$')
  if not vim.list_contains(SUBCOMMANDS, task) or template ~= '' and task ~= 'restructure' then
    rewrite.say('use :Reword simplify, formalize, restructure [template] or cancel.', vim.log.levels.ERROR)
  elseif task == 'cancel' then
    rewrite.cancel()
  else
    start(command, task, template)
  end
end

return M
