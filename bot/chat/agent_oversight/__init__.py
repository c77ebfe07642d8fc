"""The user's hand on the agent: rules, past approvals, plans, questions and costs."""
