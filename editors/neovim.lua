-- For Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/dripstone.lua.
vim.filetype.add({ extension = { drip = "drip" } })

vim.api.nvim_create_autocmd("FileType", {
  pattern = "drip",
  command = [[setlocal commentstring=#\ %s comments=:# shiftwidth=2 expandtab]],
})

vim.lsp.config("dripstone", {
  cmd = { "dripstone", "lsp" },
  filetypes = { "drip" },
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable("dripstone")
