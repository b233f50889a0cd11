/** No puzzle has the size and spin size that were asked for. */
public class InvalidTopSpinException extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
