package dev.deliverysdk.spring;

import dev.deliverysdk.content.RichText;
import dev.deliverysdk.richtext.RichTextRenderer;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.dialect.AbstractProcessorDialect;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.standard.StandardDialect;
import org.thymeleaf.standard.processor.AbstractStandardExpressionAttributeTagProcessor;
import org.thymeleaf.standard.processor.StandardTextTagProcessor;
import org.thymeleaf.standard.processor.StandardUtextTagProcessor;
import org.thymeleaf.templatemode.TemplateMode;

/** Makes {@code th:utext} print a {@link RichText} as HTML, and {@code th:text} as plain text. */
final class RichTextDialect extends AbstractProcessorDialect {
  private static final String VALUE = "deliveryPrintedValue";

  private final Supplier<RichTextRenderer> renderer;

  RichTextDialect(Supplier<RichTextRenderer> renderer) {
    super("Delivery rich text", StandardDialect.PREFIX, StandardDialect.PROCESSOR_PRECEDENCE);
    this.renderer = renderer;
  }

  @Override
  public Set<IProcessor> getProcessors(String prefix) {
    return Set.of(
        new Printer(
            prefix,
            StandardUtextTagProcessor.ATTR_NAME,
            StandardUtextTagProcessor.PRECEDENCE,
            text -> renderer.get().render(text)),
        new Printer(
            prefix,
            StandardTextTagProcessor.ATTR_NAME,
            StandardTextTagProcessor.PRECEDENCE,
            text -> renderer.get().plainText(text)));
  }

  /**
   * Evaluates an attribute just before Thymeleaf's own processor would, and hands that the result
   * in a variable. So no expression runs twice, and escaping stays with Thymeleaf.
   */
  private static final class Printer extends AbstractStandardExpressionAttributeTagProcessor {
    private final Function<RichText, String> print;

    Printer(String prefix, String attribute, int precedence, Function<RichText, String> print) {
      super(
          TemplateMode.HTML,
          prefix,
          attribute,
          precedence - 1,
          /* removeAttribute= */ false,
          /* restrictedExpressionExecution= */ attribute.equals(
              StandardUtextTagProcessor.ATTR_NAME));
      this.print = print;
    }

    @Override
    protected void doProcess(
        ITemplateContext context,
        IProcessableElementTag tag,
        AttributeName attribute,
        String expression,
        @Nullable Object result,
        IElementTagStructureHandler element) {
      element.setLocalVariable(VALUE, result instanceof RichText text ? print.apply(text) : result);
      element.setAttribute(
          tag.getAttribute(attribute).getAttributeCompleteName(), "${" + VALUE + "}");
    }
  }
}
