"""A small JUnit 5 suite and its solution, and a way to write faulty copies of that."""

from textwrap import dedent

CART = dedent("""\
    package shop;

    import java.util.ArrayList;
    import java.util.List;

    public class Cart {
        private static int made;
        private final List<Integer> prices = new ArrayList<>();

        public Cart() {
            made++;
        }

        public static int made() {
            return made;
        }

        public void add(int price) {
            if (price < 0) throw new IllegalArgumentException("negative");
            prices.add(price);
        }

        public int total() {
            return prices.stream().mapToInt(price -> price).sum();
        }

        public List<Integer> prices() {
            return prices;
        }

        public String label() {
            return prices.size() + " items";
        }

        public void show() {
            System.out.print("Total: " + total());
        }
    }
""")
TAX = dedent("""\
    package shop;

    public class Tax {
        public int on(int price) {
            return price / 10;
        }
    }
""")
SOLUTION = {"shop/Cart.java": CART, "shop/Tax.java": TAX}
SUITE = {
    "shop/CartTest.java": """
        package shop;

        import static org.assertj.core.api.Assertions.assertThat;
        import static org.junit.jupiter.api.Assertions.*;

        import java.io.*;
        import org.junit.jupiter.api.*;
        import org.junit.jupiter.params.ParameterizedTest;
        import org.junit.jupiter.params.provider.CsvSource;

        class CartTest {
            Cart cart;
            Tax tax;

            @BeforeEach
            void setUp() {
                cart = new Cart();
                tax = new Tax();
            }

            @Test
            @DisplayName("The total is the sum of the prices.")
            void total() {
                cart.add(2);
                cart.add(3);
                assertEquals(5, cart.total());
            }

            /** A negative price is refused. Nothing else is. */
            @Test
            void negative() {
                assertThrows(IllegalArgumentException.class, () -> cart.add(-1));
            }

            @Test
            void label() {
                assertThat(cart.label()).isEqualTo("0 items");
            }

            @Test
            void fresh() {
                assertEquals(1, Cart.made());
            }

            @Test
            void shows() {
                ByteArrayOutputStream printed = new ByteArrayOutputStream();
                System.setOut(new PrintStream(printed));
                cart.show();
                assertTrue(printed.toString().startsWith("Total"), "It starts with Total");
            }

            @ParameterizedTest
            @CsvSource({"0, 0", "10, 1", "19, 1", "50, 5"})
            void taxes(int price, int expected) {
                assertEquals(expected, tax.on(price));
            }

            @Test
            @Disabled("for next week")
            void large() {
                cart.add(1000);
                assertThat(cart.prices()).containsExactly(1000);
            }

            @Nested
            class WithOne {
                @Test
                void listed() {
                    cart.add(7);
                    assertThat(cart.prices()).containsExactly(7);
                }
            }
        }
    """
}


def changed(*edits, files=SOLUTION):
    """Return a copy in which each old text, which must be there once, gives way to its new one."""
    for old, new in edits:
        assert "".join(files.values()).count(old) == 1, old
        files = {path: text.replace(old, new) for path, text in files.items()}
    return files
