// TODO: make this a runtime exception.
public class InvalidTopSpinException {
}
