local M = {}

--- Text for a status line: the buffer's grade and formality, and the model's download or load.
---@param bufnr? integer the current buffer by default
---@return string
function M.status(bufnr)
  return require('reword.status').text(bufnr and bufnr ~= 0 and bufnr or vim.api.nvim_get_current_buf())
end

return M
