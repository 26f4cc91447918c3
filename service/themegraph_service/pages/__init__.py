"""The workbench: pages for people, on the same operations and access checks as the API."""
