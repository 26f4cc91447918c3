"""The word networks of a document, and the engines that answer questions about them."""
