/* A workload through QPainter's clips on OpenGL, which are hard. Paths and tinted textures are made
 * beforehand. Every call needs the same OpenGL context to be current. */
#ifndef QT_MASKS_H
#define QT_MASKS_H

#include <QHash>
#include <QJsonObject>
#include <QOpenGLFramebufferObject>
#include <QOpenGLPaintDevice>
#include <QPainter>
#include <QPainterPath>
#include <vector>

class QtMasks
{
  public:
    explicit QtMasks(const QJsonObject &scene);

    /* Waits for the frame. */
    void draw(int frame);

    /* RGBA, bottom row first. */
    void read(uint8_t *pixels);

  private:
    struct Mask {
        QPainterPath path;
        QRectF bounds;
        double scroll;
        QColor color;
        QImage texture; /* null for flat content */
        QList<QRectF> quads;
        std::vector<Mask> masks;
    };

    std::vector<Mask> prepare(const QJsonArray &list, int textureSize);
    void play(QPainter &painter, const Mask &mask, int frame) const;

    QOpenGLFramebufferObject target;
    QOpenGLPaintDevice device;
    QHash<QRgb, QImage> textures;
    std::vector<Mask> masks;
};

#endif
