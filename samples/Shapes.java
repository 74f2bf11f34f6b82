package example.shapes;

import java.util.List;
import java.util.Map;

/** Areas of shapes, in the Java of today. */
public class Shapes {
    sealed interface Shape permits Circle, Rectangle {}

    record Circle(double radius) implements Shape {}

    record Rectangle(double width, double height) implements Shape {}

    static double area(Shape shape) {
        return switch (shape) {
            case Circle(double r) -> Math.PI * r * r;
            case Rectangle r when r.width() <= 0 -> 0;
            case Rectangle r -> r.width() * r.height();
        };
    }

    public static void main(String[] args) {
        Map<String, List<Shape>> groups = Map.of("round", List.of(new Circle(1.5)));
        groups.forEach((name, shapes) -> {
            var total = shapes.stream().mapToDouble(Shapes::area).sum(); // in m²
            System.out.printf("""
                %s: %.2f
                """, name, total);
        });
    }
}
