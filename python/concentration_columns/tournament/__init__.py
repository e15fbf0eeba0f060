"""The class tournament: every student's bot on the same games, and the leaderboard."""
