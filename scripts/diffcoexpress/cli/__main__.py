from diffcoexpress.cli.main import main

main()
