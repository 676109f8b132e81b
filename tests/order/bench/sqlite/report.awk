# A workload: few statements over many rows, with an index, a join and a sort.
BEGIN {
	print "CREATE TABLE sale (id INTEGER PRIMARY KEY, shop, item, price);"
	print "CREATE INDEX by_item ON sale (item);"
	print "WITH RECURSIVE n(i) AS " \
	    "(SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400) " \
	    "INSERT INTO sale SELECT i, i * " 7 + 4 * half " % 23, " \
	    "printf('item%d', i * " 31 + 6 * half " % 211), i % 97 / 4.0 FROM n;"
	print "SELECT shop, count(*), sum(price), max(upper(item)) FROM sale " \
	    "GROUP BY shop ORDER BY 3;"
	print "SELECT a.item, b.price FROM sale a JOIN sale b USING (item) " \
	    "WHERE a.item LIKE '%" 1 + half "%' ORDER BY 2, 1 LIMIT 20;"
	print "UPDATE sale SET item = item || shop WHERE price > 12;"
}
