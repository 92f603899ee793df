"""The desk, the picker, and the dialogs that open over them."""
