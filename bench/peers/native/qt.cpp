#include "qt.h"
#include "contest.h"

#include <QJsonArray>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

static QList<double> numbers(const QJsonValue &list)
{
    QList<double> result;
    for (const QJsonValue value : list.toArray())
        result += value.toDouble();
    return result;
}

static QRectF rectOf(const QJsonValue &bounds)
{
    const auto b = numbers(bounds);
    return {b[0], b[1], b[2], b[3]};
}

static QPainterPath pathOf(const QJsonValue &figure)
{
    const QString kind = figure["kind"].toString();
    const double radius = figure["radius"].toDouble();
    QPainterPath path;
    if (kind == "rect")
        path.addRoundedRect(rectOf(figure["bounds"]), radius, radius);
    else if (kind == "ellipse")
        path.addEllipse(rectOf(figure["bounds"]));
    else if (kind == "or")
        path = pathOf(figure["a"]) | pathOf(figure["b"]);
    else if (kind == "minus")
        path = pathOf(figure["a"]) - pathOf(figure["b"]);
    for (const QJsonValue contour : figure["contours"].toArray()) {
        const auto xy = numbers(contour);
        path.moveTo(xy[0], xy[1]);
        for (qsizetype i = 2; i < xy.size(); i += 2)
            path.lineTo(xy[i], xy[i + 1]);
        path.closeSubpath();
    }
    const auto t = numbers(figure["transform"]);
    return t.isEmpty() ? path : QTransform(t[0], t[1], t[2], t[3], t[4], t[5]).map(path);
}

QtMasks::QtMasks(const QJsonObject &scene)
    : target(scene["width"].toInt(), scene["height"].toInt(),
             QOpenGLFramebufferObject::CombinedDepthStencil),
      device(target.size()), masks(prepare(scene["masks"].toArray(), scene["textureSize"].toInt()))
{
}

std::vector<QtMasks::Mask> QtMasks::prepare(const QJsonArray &list, int textureSize)
{
    std::vector<Mask> result;
    for (const QJsonValue m : list) {
        const auto c = numbers(m["color"]);
        const QColor color = QColor::fromRgbF(c[0], c[1], c[2]);
        if (textureSize > 0 && !textures.contains(color.rgb()))
            textures[color.rgb()] = QImage(contest_texture(m["index"].toInt()), textureSize,
                                           textureSize, QImage::Format_RGBX8888)
                                        .copy();
        QList<QRectF> quads;
        for (const QJsonValue quad : m["quads"].toArray())
            quads += rectOf(quad);
        result.push_back({pathOf(m["figure"]), rectOf(m["bounds"]), m["scroll"].toDouble(), color,
                          textures.value(color.rgb()), quads,
                          prepare(m["masks"].toArray(), textureSize)});
    }
    return result;
}

void QtMasks::play(QPainter &painter, const Mask &mask, int frame) const
{
    const double shift = -mask.scroll * frame;
    if (mask.bounds.top() + shift >= target.height() || mask.bounds.bottom() + shift <= 0)
        return;
    painter.save();
    if (mask.scroll != 0)
        painter.setTransform(QTransform::fromTranslate(0, shift));
    painter.setClipPath(mask.path, Qt::IntersectClip);
    for (const QRectF &quad : mask.quads) {
        if (mask.texture.isNull())
            painter.fillRect(quad, mask.color);
        else
            painter.drawImage(quad, mask.texture);
    }
    for (const Mask &inner : mask.masks)
        play(painter, inner, frame);
    painter.restore();
}

void QtMasks::draw(int frame)
{
    QOpenGLFunctions *gl = QOpenGLContext::currentContext()->functions();
    target.bind();
    gl->glClearColor(0, 0, 0, 1);
    gl->glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    QPainter painter(&device);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const Mask &mask : masks)
        play(painter, mask, frame);
    painter.end();
    uint8_t pixel[4];
    gl->glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
}

void QtMasks::read(uint8_t *pixels)
{
    QOpenGLContext::currentContext()->functions()->glReadPixels(
        0, 0, target.width(), target.height(), GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
