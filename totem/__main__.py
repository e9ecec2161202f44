from totem.cli import main

main()
