"""What search and `similar` rank by: stems, exact terms, meanings, and what lies near what."""
