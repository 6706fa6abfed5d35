"""The paper's statements, one file for each theorem or group."""
