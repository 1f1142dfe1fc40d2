-- First use, with a mistake in the settings, and a hub that cuts every connection, or stalls.
local w = require('writer')

local function hub_contacted()
  return vim.uv.fs_stat(vim.env.HUB_CONTACTED) ~= nil
end

vim.fn.writefile({ 'audiense = "plain"' }, '.reword.toml')
vim.fn.writefile({ 'We utilize it. They commence now.' }, 'a.md')
vim.cmd.edit('a.md')
w.await_underlined({ 'utilize', 'commence' })
w.await_messages({ '.reword.toml:1: unknown key "audiense"; the nearest valid key is "audience"' })

local report = w.health()
assert(report:find('base model is not ready') and report:find('unknown key "audiense"'), report)

w.hover('utilize')
assert(not vim.wait(2000, hub_contacted, 100), 'a resting cursor started a download')

vim.cmd('Reword simplify')
w.await('the failure', function() return vim.iter(w.messages):any(function(message) return message:find('Cannot rewrite') end) end)
w.messages = vim.tbl_filter(function(message) return not message:find('downloading the base model') end, w.messages)
print(w.messages[1] .. '\n')
w.await_messages({ 'reword model pull' })
assert(hub_contacted())

vim.fn.writefile({}, vim.env.HUB_STALL)
vim.cmd('Reword simplify')
w.await_messages({ 'downloading the base model' })
w.await('the download in the status line', function() return require('reword').status():find('downloading the model') ~= nil end)

-- Findings and quick fixes do not wait for it.
w.code_action('commence', 'quickfix')
w.choose('^Replace "commence" with "start"')
w.await_underlined({ 'utilize' })
assert(w.text() == 'We utilize it. They start now.', w.text())

vim.cmd('Reword cancel')
w.await('the download stop', function() return not require('reword').status():find('model') end)

w.finish()
