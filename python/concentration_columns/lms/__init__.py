"""The course sites. No other folder names one."""
