from escale import cli

cli.main()
