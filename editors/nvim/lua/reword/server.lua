-- Finds the language server, and tells it what Neovim does not.
local M = {}

local REST_MS = 250
local START_MS = 3000

local rest_timer = assert(vim.uv.new_timer())

---@param bufnr integer
---@return vim.lsp.Client?
function M.client(bufnr)
  return vim.lsp.get_clients({ name = 'reword', bufnr = bufnr })[1]
end

--- Whether the server is enabled for a buffer's file type.
---@param bufnr integer
---@return boolean
function M.covers(bufnr)
  local enabled = not vim.lsp.is_enabled or vim.lsp.is_enabled('reword') -- Neovim 0.11.0 cannot tell
  local filetypes = vim.lsp.config.reword.filetypes
  return enabled and (not filetypes or vim.list_contains(filetypes, vim.bo[bufnr].filetype))
end

--- The server's program, unless the user starts it with a function.
---@return string?
function M.program()
  local cmd = vim.lsp.config.reword.cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

--- What to do, if the program is not there.
---@return string?
function M.missing()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    return ('cannot find "%s". Put it on PATH; see :help reword-install'):format(program)
  end
end

--- The buffer's client, or else why it has none.
---@param bufnr integer
---@return vim.lsp.Client?, string?
function M.require_client(bufnr)
  if vim.api.nvim_buf_get_name(bufnr) == '' then
    return nil, 'this buffer has no name. Save it, and ask again.'
  elseif not M.client(bufnr) then
    if not M.covers(bufnr) then
      return nil, ('not enabled for the file type "%s"; see :help reword-config'):format(vim.bo[bufnr].filetype)
    elseif M.missing() then
      return nil, M.missing()
    end
    vim.wait(START_MS, function() return M.client(bufnr) ~= nil end)
  end
  return M.client(bufnr), 'the server is not running here. Start it with :edit, or see :checkhealth reword'
end

--- Neovim names only the first project to a server that it reuses.
---@param client vim.lsp.Client
---@param bufnr integer
local function add_project(client, bufnr)
  local root = vim.fs.root(bufnr, vim.lsp.config.reword.root_markers or {})
  local folders = client.workspace_folders or {}
  if not root or vim.iter(folders):any(function(folder) return folder.name == root end) then
    return
  end
  local folder = { uri = vim.uri_from_fname(root), name = root }
  client.workspace_folders = vim.list_extend(folders, { folder })
  client:notify('workspace/didChangeWorkspaceFolders', { event = { added = { folder }, removed = {} } })
end

--- An automatic request for code actions is how the server learns which sentence to prepare.
---@param bufnr integer
local function cursor_rests(bufnr)
  local client = vim.api.nvim_get_current_buf() == bufnr and vim.api.nvim_get_mode().mode == 'n' and M.client(bufnr)
  if client then
    local params = vim.lsp.util.make_range_params(0, client.offset_encoding) --[[@as lsp.CodeActionParams]]
    params.context = { diagnostics = {}, triggerKind = vim.lsp.protocol.CodeActionTriggerKind.Automatic }
    client:request('textDocument/codeAction', params, function() end, bufnr)
    require('reword.status').refresh(client, bufnr)
  end
end

---@param client vim.lsp.Client
---@param bufnr integer
function M.attached(client, bufnr)
  add_project(client, bufnr)
  local function await_rest()
    rest_timer:start(REST_MS, 0, vim.schedule_wrap(function() cursor_rests(bufnr) end))
  end
  local group = vim.api.nvim_create_augroup('reword.cursor', { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = bufnr })
  vim.api.nvim_create_autocmd({ 'BufEnter', 'CursorMoved', 'InsertLeave', 'TextChanged' }, {
    group = group,
    buffer = bufnr,
    callback = await_rest,
  })
  if vim.api.nvim_get_current_buf() == bufnr then
    await_rest()
  end
end

return M
