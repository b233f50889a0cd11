// TODO: declare the four operations that every puzzle class must supply.
public interface TopSpin {
}
