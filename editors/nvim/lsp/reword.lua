---@type vim.lsp.Config
return {
  cmd = { 'reword', 'lsp' },
  filetypes = {
    'asciidoc', 'gitcommit', 'html', 'mail', 'markdown', 'markdown.mdx', 'mdx', 'org',
    'pandoc', 'plaintex', 'quarto', 'rmd', 'rst', 'tex', 'text', 'typst',
  },
  root_markers = { '.reword.toml', '.git' },
  -- One server takes every project, since each would load a model of its own.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  commands = {
    ['reword.choose'] = function(command, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      require('reword.rewrite').start(client, context.bufnr, command.arguments[1] --[[@as reword.SuggestParams]])
    end,
  },
  handlers = {
    ['$/reword/model'] = function(_, model)
      require('reword.status').model_changed(model)
    end,
  },
}
