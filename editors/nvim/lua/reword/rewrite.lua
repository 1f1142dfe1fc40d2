-- Asks the server for suggestions, and has it apply the chosen one.
local M = {}

---@class reword.SuggestParams
---@field textDocument lsp.TextDocumentIdentifier
---@field range lsp.Range
---@field task string
---@field template? string

---@class reword.Part
---@field text string
---@field newText? string
---@field edit? integer parts with the same number go together

---@class reword.Suggestion
---@field label string
---@field text string
---@field parts reword.Part[]
---@field command lsp.Command

local APPLY_MS = 10 * 1000
local CODES = vim.lsp.protocol.ErrorCodes

local pending ---@type { client: vim.lsp.Client, id?: integer }?

---@param message string
---@param level? integer
function M.say(message, level)
  vim.notify('Reword: ' .. message, level or vim.log.levels.INFO)
end

---@param text string
local function echo(text)
  vim.api.nvim_echo({ { text } }, false, {})
end

local function drop_pending()
  if pending and pending.id and pending.client.requests[pending.id] then
    pending.client:cancel_request(pending.id)
  end
  pending = nil
end

--- Stops the rewrite that is running, and the model's download.
function M.cancel()
  drop_pending()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'reword' })) do
    for token in pairs(client.progress.pending) do
      client:notify('window/workDoneProgress/cancel', { token = token })
    end
  end
  echo('')
end

--- Calls back once the writer is in Normal mode in a buffer. A picker that opened sooner would swallow their typing.
---@param bufnr integer
---@param callback fun()
local function when_free(bufnr, callback)
  if not vim.api.nvim_buf_is_loaded(bufnr) then
    return
  elseif vim.api.nvim_get_current_buf() == bufnr and vim.api.nvim_get_mode().mode == 'n' then
    callback()
    return
  end
  vim.api.nvim_create_autocmd({ 'ModeChanged', 'BufEnter' }, {
    group = vim.api.nvim_create_augroup('reword.waiting', {}),
    callback = function()
      vim.api.nvim_del_augroup_by_name('reword.waiting')
      vim.schedule(function() when_free(bufnr, callback) end)
    end,
  })
end

--- Blocks typing until the edit has landed: Neovim does not check its version if the buffer is still unchanged.
---@param client vim.lsp.Client
---@param bufnr integer
---@param suggestion reword.Suggestion
---@param edits? integer[] all of them by default
local function apply(client, bufnr, suggestion, edits)
  local params = { command = suggestion.command.command, arguments = { suggestion.command.arguments[1], edits } }
  local response, failure = client:request_sync('workspace/executeCommand', params, APPLY_MS, bufnr)
  if not response or response.err then
    M.say('the edit was not applied: ' .. (response and response.err.message or failure or 'the server has stopped'), vim.log.levels.ERROR)
  end
end

---@param client vim.lsp.Client
---@param bufnr integer
---@param params reword.SuggestParams
function M.start(client, bufnr, params)
  drop_pending()
  local this = { client = client }
  pending = this
  echo('Reword: rewriting…')

  ---@param err? lsp.ResponseError
  ---@param result { suggestions: reword.Suggestion[], reason?: string }
  local function answered(err, result)
    if pending ~= this then
      return
    end
    echo('')
    if not err and result.reason then
      M.say(result.reason)
    elseif not err then
      when_free(bufnr, function()
        if pending == this then
          require('reword.picker').pick(result.suggestions, params.task == 'restructure', function(suggestion, edits)
            apply(client, bufnr, suggestion, edits)
          end)
        end
      end)
    elseif err.code ~= CODES.RequestCancelled and err.code ~= CODES.ContentModified then
      M.say(err.message, vim.log.levels.ERROR)
    end
  end
  ---@diagnostic disable-next-line: param-type-mismatch
  this.id = select(2, client:request('reword/suggest', params, answered, bufnr))
end

return M
