"""Two drafts, or two takes: where their stories part, and what differs from then on."""
