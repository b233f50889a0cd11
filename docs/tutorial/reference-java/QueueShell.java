import java.util.NoSuchElementException;
import java.util.Scanner;

public class QueueShell {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Capacity? ");
        BoundedQueue queue = new BoundedQueue(keyboard.nextInt());
        for (String command = keyboard.next(); !command.equals("quit"); command = keyboard.next()) {
            try {
                if (command.equals("take")) {
                    System.out.println(queue.take());
                } else {
                    queue.add(keyboard.nextInt());
                    System.out.println("ok");
                }
            } catch (IllegalArgumentException full) {
                System.out.println("full");
            } catch (NoSuchElementException empty) {
                System.out.println("empty");
            }
        }
    }
}
