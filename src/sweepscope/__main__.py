from sweepscope.cli import main

main()
