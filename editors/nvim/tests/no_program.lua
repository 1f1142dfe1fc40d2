-- The plugin is there, but reword is not on PATH.
local w = require('writer')

vim.cmd.edit('a.lua')
w.await_messages({})
vim.cmd('Reword simplify')
w.await_messages({ 'not enabled for the file type "lua"' })

vim.cmd.edit('a.md')
vim.cmd.edit('b.md')
w.await_messages({ 'cannot find "reword". Put it on PATH' })
vim.cmd('Reword simplify')
w.await_messages({ 'cannot find "reword". Put it on PATH' })
vim.cmd('Reword shorten')
w.await_messages({ 'use :Reword simplify' })
assert(w.health():find('ERROR.*cannot find "reword"'))

vim.cmd.enew()
vim.cmd('Reword simplify')
w.await_messages({ 'this buffer has no name' })

w.finish()
