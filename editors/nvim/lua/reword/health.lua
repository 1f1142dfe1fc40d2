-- :checkhealth reword
local M = {}

local TIMEOUT_MS = 10 * 1000

---@param command string[]
---@param stdin? string
---@return boolean ok, string output
local function run(command, stdin)
  local started, process = pcall(vim.system, command, { text = true, stdin = stdin })
  if not started then
    return false, tostring(process)
  end
  local result = process:wait(TIMEOUT_MS)
  return result.code == 0, vim.trim(result.code == 0 and result.stdout or result.stderr or '')
end

---@param program string
local function check_program(program)
  local ok, output = run({ program, '--version' })
  if not ok then
    vim.health.error(('%s does not run: %s'):format(program, output), 'See :help reword-install')
    return
  end
  vim.health.ok(('%s, at %s'):format(output, vim.fn.exepath(program)))

  ok, output = run({ program, 'model', 'list' })
  if ok and output:find('flan%-t5%-base%s+ready') then
    vim.health.ok('The base model is on this machine.')
  else
    vim.health.warn('The base model is not ready. Findings work without it.', 'The first rewrite downloads it (1 GB), or run `reword model pull`.')
  end

  ok, output = run({ program, 'check', '--stdin-name', 'health.md', '-' }, '')
  if ok then
    vim.health.ok('The settings files for the current folder have no mistakes.')
  else
    vim.health.error(output, 'Mend that line. Until then, the other settings apply.')
  end
end

function M.check()
  vim.health.start('Reword')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Reword needs Neovim 0.11 or later.')
  end
  local server = require('reword.server')
  local missing, program = server.missing(), server.program()
  if missing then
    return vim.health.error(missing)
  elseif program then
    check_program(program)
  end
  local client = vim.lsp.get_clients({ name = 'reword' })[1]
  if client then
    vim.health.ok(('The server is running, for %d buffer(s).'):format(vim.tbl_count(client.attached_buffers)))
  else
    vim.health.info('The server is not running. It starts when you open prose, such as a Markdown file.')
  end
end

return M
