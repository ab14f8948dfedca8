func dripstoneOpens(mode string, file string) string {
	list, _ := os.OpenFile("opened.txt", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0600)
	list.WriteString(mode + " " + file + "\n")
	list.Close()
	if mode == "r" {
		return "input.txt"
	}
	return "output.txt"
}
