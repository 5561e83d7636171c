CREATE ROLE [Analyst];
