"""The results of the commands that combine several answers. The explorer shares them.

Each is a `Result`, with text, JSON and a picture. None belongs to the public surface. A command
imports only the module that it needs, so this file imports nothing.
"""
