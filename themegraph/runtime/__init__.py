"""What the product needs of the machine that it runs on: settings, downloads and its version."""
