from dashboards.cli.commands import main

main()
