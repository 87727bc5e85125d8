"""What each way round the ORM saves on its path. One is kept only if it saves 10%."""
