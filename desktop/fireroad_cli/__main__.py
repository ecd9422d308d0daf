from fireroad_cli.main import main

main()
