"""The class's page and each student's."""
