if vim.g.loaded_reword then
  return
end
vim.g.loaded_reword = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('Reword needs Neovim 0.11 or later.', vim.log.levels.ERROR)
  return
end

vim.api.nvim_create_user_command('Reword', function(command)
  require('reword.command').run(command)
end, {
  desc = 'Rewrite the sentence at the cursor, or a range',
  nargs = '+',
  range = true,
  complete = function(_, line, column)
    return require('reword.command').complete(line:sub(1, column))
  end,
})

local group = vim.api.nvim_create_augroup('reword', {})

-- Neovim only logs a missing program.
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  callback = function(event)
    local server = require('reword.server')
    local problem = vim.bo[event.buf].buftype == '' and server.covers(event.buf) and server.missing()
    if problem then
      vim.notify_once('Reword: ' .. problem, vim.log.levels.WARN)
    end
  end,
})

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'reword' then
      require('reword.server').attached(client, event.buf)
    end
  end,
})

vim.lsp.enable('reword')
