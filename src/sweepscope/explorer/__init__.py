"""The page's payload and its three hosts: server, notebook widget and one-file report."""
