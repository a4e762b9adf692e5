"""Small drawings that any page, form or sheet may use. They open nothing."""
