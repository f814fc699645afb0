from termlab.cli import main

raise SystemExit(main())
