"""Research: plan, search and read, reflect, write, and check the citations. It only ever reads."""
