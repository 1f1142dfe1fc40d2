-- Shows suggestions word by word, in a floating window beside the cursor.
local M = {}

---@alias reword.Chunk [string, string?] text and its highlight group

local namespace = vim.api.nvim_create_namespace('reword.preview')

---@param text string
---@return string
function M.one_line(text)
  return (text:gsub('[ \t]*[\r\n][ \t\r\n]*', ' '))
end

---@param suggestion reword.Suggestion
---@param hide_old boolean
---@param left table<integer, boolean> the edits to show as not made
---@return reword.Chunk[]
function M.chunks(suggestion, hide_old, left)
  local chunks = {} ---@type reword.Chunk[]
  for _, part in ipairs(suggestion.parts) do
    if not part.edit or left[part.edit] then
      table.insert(chunks, { M.one_line(part.text) })
    else
      if not hide_old then
        table.insert(chunks, { M.one_line(part.text), 'RewordOld' })
        if part.text:find('%S$') and part.newText:find('^%S') then
          table.insert(chunks, { '→', 'Comment' })
        end
      end
      table.insert(chunks, { M.one_line(part.newText), 'RewordNew' })
    end
  end
  return chunks
end

---@param lines reword.Chunk[][]
---@return integer bufnr
local function fill_buffer(lines)
  local bufnr = vim.api.nvim_create_buf(false, true)
  vim.bo[bufnr].bufhidden = 'wipe'
  for index, chunks in ipairs(lines) do
    local row, column = index - 1, 0
    vim.api.nvim_buf_set_lines(bufnr, row, -1, true, { vim.iter(chunks):map(function(chunk) return chunk[1] end):join('') })
    for _, chunk in ipairs(chunks) do
      if chunk[2] then
        vim.api.nvim_buf_set_extmark(bufnr, namespace, row, column, { end_col = column + #chunk[1], hl_group = chunk[2] })
      end
      column = column + #chunk[1]
    end
  end
  return bufnr
end

---@param lines reword.Chunk[][]
---@return fun() close
function M.open(lines)
  local removed = vim.api.nvim_get_hl(0, { name = 'Removed', link = false })
  vim.api.nvim_set_hl(0, 'RewordOld', { default = true, strikethrough = true, fg = removed.fg, ctermfg = removed.ctermfg })
  vim.api.nvim_set_hl(0, 'RewordNew', { default = true, link = 'DiffAdd' })

  -- Neovim's own picker covers the foot of the screen.
  local cursor_row, rows = vim.fn.winline(), vim.fn.winheight(0)
  local above = cursor_row > rows / 3
  local window = vim.api.nvim_open_win(fill_buffer(lines), false, {
    relative = 'win',
    anchor = above and 'SW' or 'NW',
    row = above and cursor_row - 1 or cursor_row,
    col = 0,
    width = math.max(1, vim.fn.winwidth(0) - 2),
    height = 1,
    style = 'minimal',
    border = 'rounded',
    focusable = false,
    zindex = 30, -- beneath the pickers of other plugins
  })
  vim.wo[window].wrap, vim.wo[window].linebreak = true, true
  local height = vim.api.nvim_win_text_height(window, {}).all
  vim.api.nvim_win_set_config(window, { height = math.min(height, math.ceil(vim.o.lines / 2)) })
  vim.cmd.redraw()
  return function()
    if vim.api.nvim_win_is_valid(window) then
      vim.api.nvim_win_close(window, true)
    end
  end
end

return M
