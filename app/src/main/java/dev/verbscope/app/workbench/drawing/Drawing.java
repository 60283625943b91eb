package dev.verbscope.app.workbench.drawing;

/** A picture that paints itself to fit the pen's width and height. */
public interface Drawing {
    void paint(Pen pen);
}
