import java.io.File;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads files with the JDK's own parser, validating them if -Dvalid=true. Any error ends it. */
public class Read {
    public static void main(String[] files) throws Exception {
        SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
        factory.setNamespaceAware(true);
        factory.setValidating(Boolean.getBoolean("valid"));
        for (String file : files) {
            factory.newSAXParser().parse(new File(file), new DefaultHandler() {
                @Override
                public void error(SAXParseException problem) throws SAXParseException {
                    throw problem;
                }
            });
        }
    }
}
