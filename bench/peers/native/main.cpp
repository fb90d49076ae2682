/* The native runners, which native.js drives. Each line of input gets one line of output:
 *
 *   start                 the driver's and the scenes' names
 *   open NUMBER SPILLS    nothing
 *   draw RUNNER FRAME     milliseconds
 *   check RUNNER FRAME    what is wrong with the last picture, if anything
 *   knot RINGS SIDES      a mesh
 *
 * A runner is one of contest_draw's ways, or a peer from below. */
#include "cairo_masks.h"
#include "qt.h"

#include <QElapsedTimer>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <iostream>
#include <optional>

namespace
{

enum { RUNNER_QT = 3, RUNNER_CAIRO };

class Runners
{
  public:
    /* A context each, so that neither has to put up with the other's state. */
    Runners()
    {
        QSurfaceFormat core;
        core.setVersion(3, 3);
        core.setProfile(QSurfaceFormat::CoreProfile);
        ownContext.setFormat(core);
        surface.create();
        if (!ownContext.create() || !qtContext.create())
            qFatal("cannot start OpenGL 3.3 on the X display");
    }

    ~Runners()
    {
        qtContext.makeCurrent(&surface);
    }

    std::string answer(const std::string &command, int first, int second)
    {
        const bool runs = command == "draw" || command == "check";
        (runs && first == RUNNER_QT ? qtContext : ownContext).makeCurrent(&surface);
        if (runs)
            return command == "draw" ? std::to_string(draw(first, second)) : check(first, second);
        if (command == "open")
            return open(first, second);
        return command == "knot" ? contest_knot(first, second) : contest_start();
    }

  private:
    const char *open(int number, bool spills)
    {
        const QJsonDocument scene = QJsonDocument::fromJson(contest_open_masks(number, spills));
        cairo_masks_open(number, spills);
        qtContext.makeCurrent(&surface);
        qt.emplace(scene.object());
        return "";
    }

    double draw(int runner, int frame)
    {
        QElapsedTimer timer;
        timer.start();
        if (runner == RUNNER_QT)
            qt->draw(frame);
        else if (runner == RUNNER_CAIRO)
            cairo_masks_draw(frame);
        else
            contest_draw(runner, frame);
        return double(timer.nsecsElapsed()) / 1e6;
    }

    const char *check(int runner, int frame)
    {
        if (runner == RUNNER_QT)
            qt->read(contest_picture());
        else if (runner == RUNNER_CAIRO)
            cairo_masks_read(contest_picture());
        else
            return contest_check(runner, frame);
        return contest_check_peer(frame);
    }

    QOffscreenSurface surface;
    QOpenGLContext ownContext, qtContext;
    std::optional<QtMasks> qt;
};

} // namespace

int main(int argc, char **argv)
{
    const QGuiApplication application(argc, argv);
    Runners runners;
    for (std::string line; std::getline(std::cin, line);) {
        const QStringList words = QString::fromStdString(line).split(' ');
        std::cout << runners.answer(words[0].toStdString(), words.value(1).toInt(),
                                    words.value(2).toInt())
                  << std::endl;
    }
}
