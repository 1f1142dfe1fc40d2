-- Lets the writer choose a suggestion, or some of its edits.
local preview = require('reword.preview')

local M = {}

---@class reword.Entry
---@field title string
---@field run fun()

--- Opens vim.ui.select, with a preview beside it.
---@param entries reword.Entry[]
---@param lines reword.Chunk[][]
local function choose(entries, lines)
  local close = preview.open(lines)
  local options = { prompt = 'Reword', kind = 'reword', format_item = function(entry) return entry.title end }
  local ok, err = pcall(vim.ui.select, entries, options, function(entry)
    close()
    if entry then
      entry.run()
    end
  end)
  if not ok then
    close()
    assert(tostring(err):find('Keyboard interrupt'), err)
  end
end

--- Describes each of a suggestion's edits, from the first word that it changes to the last.
---@param suggestion reword.Suggestion
---@return string[] # edit number 0 is at index 1
local function describe_edits(suggestion)
  local titles, old, new, between, current = {}, '', '', '', nil
  for _, part in ipairs(suggestion.parts) do
    if part.edit then
      if part.edit ~= current then
        old, new, between, current = '', '', '', part.edit
      end
      old, new, between = old .. between .. part.text, new .. between .. part.newText, ''
      titles[part.edit + 1] = ('"%s" → "%s"'):format(vim.trim(preview.one_line(old)), vim.trim(preview.one_line(new)))
    else
      between = between .. part.text
    end
  end
  return titles
end

---@param suggestion reword.Suggestion
---@param reshaped boolean
---@param left table<integer, boolean> the edits to leave, by number
---@param apply fun(suggestion: reword.Suggestion, edits?: integer[])
local function pick_edits(suggestion, reshaped, left, apply)
  local titles, taken, entries = describe_edits(suggestion), {}, {}
  for index, title in ipairs(titles) do
    local number = index - 1
    if not left[number] then
      table.insert(taken, number)
    end
    table.insert(entries, {
      title = (left[number] and '[ ] ' or '[x] ') .. title,
      run = function()
        left[number] = not left[number]
        vim.schedule(function() pick_edits(suggestion, reshaped, left, apply) end) -- once the last picker has closed
      end,
    })
  end
  table.insert(entries, {
    title = ('Apply %d of %d edits'):format(#taken, #titles),
    run = function() apply(suggestion, taken) end,
  })
  choose(entries, { preview.chunks(suggestion, reshaped, left) })
end

---@param suggestions reword.Suggestion[]
---@param reshaped boolean whether words move, so that showing the old ones would only confuse
---@param apply fun(suggestion: reword.Suggestion, edits?: integer[])
function M.pick(suggestions, reshaped, apply)
  local whole, partial, lines = {}, {}, {}
  for index, suggestion in ipairs(suggestions) do
    table.insert(lines, vim.list_extend({ { index .. ': ', 'LineNr' } }, preview.chunks(suggestion, reshaped, {})))
    table.insert(whole, { title = suggestion.label .. ': ' .. suggestion.text, run = function() apply(suggestion) end })
    if #describe_edits(suggestion) > 1 then
      table.insert(partial, {
        title = #suggestions > 1 and ('Take only some edits of %d…'):format(index) or 'Take only some edits…',
        run = vim.schedule_wrap(function() pick_edits(suggestion, reshaped, {}, apply) end),
      })
    end
  end
  choose(vim.list_extend(whole, partial), lines)
end

return M
