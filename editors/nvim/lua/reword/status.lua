-- Keeps what a status line shows.
local M = {}

---@class reword.Model
---@field state string
---@field percent? integer

---@class reword.Scores
---@field grade number
---@field formality number

local model = { state = 'unloaded' } ---@type reword.Model
local shown = false -- scores are fetched only for a status line that asks for them

---@return string?
local function model_text()
  if model.state == 'downloading' or model.state == 'loading' then
    return model.state .. ' the model' .. (model.percent and (' %d%%'):format(model.percent) or '')
  end
end

---@param next_model reword.Model
function M.model_changed(next_model)
  local was_slow = model.percent ~= nil
  model = next_model
  if shown then
    vim.cmd.redrawstatus({ bang = true })
  elseif (model.percent or was_slow) and vim.api.nvim_get_mode().mode == 'n' then
    local text = model_text()
    vim.api.nvim_echo({ { text and ('Reword: %s (:Reword cancel stops it)'):format(text) or '' } }, false, {})
  end
end

---@param client vim.lsp.Client
---@param bufnr integer
function M.refresh(client, bufnr)
  local buffer = vim.b[bufnr]
  if not shown or buffer.reword_scored == buffer.changedtick then
    return
  end
  buffer.reword_scored = buffer.changedtick
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('reword/scores', { textDocument = vim.lsp.util.make_text_document_params(bufnr) }, function(_, scores)
    if vim.api.nvim_buf_is_valid(bufnr) then
      buffer.reword_scores = scores
      vim.cmd.redrawstatus({ bang = true })
    end
  end, bufnr)
end

---@param bufnr integer
---@return string
function M.text(bufnr)
  shown = true
  if not require('reword.server').client(bufnr) then
    return ''
  end
  local scores = vim.b[bufnr].reword_scores ---@type reword.Scores?
  local pieces = { scores and ('grade %.0f, formality %.1f'):format(scores.grade, scores.formality) or nil }
  pieces[#pieces + 1] = model_text()
  return table.concat(pieces, ', ')
end

return M
