# A workload: many small statements, each parsed, planned and run.
BEGIN {
	print "CREATE TABLE account (id INTEGER PRIMARY KEY, name, balance);"
	print "CREATE INDEX by_name ON account (name);"
	for (i = 1; i <= 60; i++) {
		n = (i * 7919 + half * 104729) % 1009
		printf "INSERT INTO account VALUES (%d, 'n%d', %d);\n", i, n, n
		printf "UPDATE account SET balance = balance + %d " \
		    "WHERE id = %d;\n", n, n % i + 1
		printf "SELECT balance FROM account WHERE name = 'n%d';\n", n
		if (n % 5 == 0)
			printf "DELETE FROM account WHERE id = %d;\n", n % i
	}
}
