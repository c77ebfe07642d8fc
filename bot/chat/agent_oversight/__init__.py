"""How the person oversees the agent: rules, past approvals, plans, questions and costs."""
