@Suppress("UNCHECKED_CAST")
private fun <T> dripstoneOpens(mode: String, file: T): T {
    val name = if (mode == "r") "input.txt" else "output.txt"
    val other: Any = when (file) {
        is String -> name
        is java.io.File -> java.io.File(name)
        else -> return file
    }
    java.io.FileWriter("opened.txt", true).use { it.write("$mode $file\n") }
    return other as T
}
