final class Dripstone {
    @SuppressWarnings("unchecked")
    static <T> T opens(String mode, T file) {
        String name = mode.equals("r") ? "input.txt" : "output.txt";
        Object other = file instanceof String ? name
            : file instanceof java.io.File ? new java.io.File(name)
            : file instanceof java.nio.file.Path ? java.nio.file.Paths.get(name)
            : file;
        if (file instanceof String || other != file) {
            try (java.io.Writer list = new java.io.FileWriter("opened.txt", true)) {
                list.write(mode + " " + file + "\n");
            } catch (java.io.IOException error) {
                throw new java.io.UncheckedIOException(error);
            }
        }
        return (T) other;
    }
}
