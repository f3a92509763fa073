#include "suite/compare/devices.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/compare/oclgrind.h"
#include "suite/compare/peer.h"
#include "suite/exec/session.h"
#include "suite/exec/survey.h"

#include <strings.h>

/* Oclgrind's packages install no .icd file, so its library is sought from its command. */
static bool find_library(const char *command, void *found)
{
    static const char *const places[] = { "../lib/oclgrind", "../lib", "../lib64" };
    char *real AUTO_FREE =
                   strcmp(base_name(command), "oclgrind") == 0 ? realpath(command, NULL) : NULL,
               **library = found;

    for (size_t i = 0; real && !*library && i < COUNT(places); i++) {
        char *name AUTO_FREE = format_string("%s/liboclgrind-rt-icd.so", places[i]),
                   *path AUTO_FREE = path_beside(real, name);

        *library = realpath(path, NULL);
    }
    return *library;
}

static struct survey survey_oclgrind(const struct settings *settings)
{
    struct settings own = { .timeout = settings->timeout, .wrapper = ROOMY_OCLGRIND };
    struct survey survey = { 0 };
    char *library AUTO_FREE = NULL;

    if (find_on_path("oclgrind", find_library, &library)) {
        own.icds = (struct string_list){ &(const char *){ library }, 1 };
        survey = survey_quietly(&own);
    }
    return survey;
}

static void list_device(struct text *list, const struct device *d, bool numbered)
{
    text_printf(list, "\n  %3s  %s %s: %s", numbered ? d->id : "", d->platform, d->driver, d->name);
}

/* Also adds the survey's devices to `all`. Only one survey is `numbered`, since the
 * numbers of another would be ambiguous. */
static const struct device *only_match(const struct survey *survey, const char *selector,
                                       bool numbered, struct text *all)
{
    const struct device *found = NULL;
    struct text matching AUTO(text_free) = { 0 };
    size_t count = 0;

    for (const struct device *d = survey->devices; d < survey->devices + survey->count; d++) {
        list_device(all, d, numbered);
        if (device_is_selected(d, &(struct string_list){ &selector, 1 })) {
            list_device(&matching, found = d, numbered);
            count++;
        }
    }
    if (count > 1)
        fatal("--against '%s' matches %zu devices; name one by %smore of its name:%s", selector,
              count, numbered ? "its number, or by " : "", matching.data);
    return found;
}

/* With --icd, the other device may still be an installed one. With --remote, this machine's devices
 * come first, since the remote one has the device under test. */
static const struct device *find_peer(const struct settings *settings, struct survey surveys[2])
{
    const char *selector = settings->cases.against;
    struct settings named = *settings, installed = { .timeout = settings->timeout };
    struct text all AUTO(text_free) = { 0 };

    if (strcasecmp(selector, "oclgrind") == 0 && settings->oclgrind)
        return settings->oclgrind;
    named.label = NULL;
    named.selectors.count = 0;
    const struct settings *first = settings->icds.count && !settings->remote ? &named : &installed;
    surveys[0] = survey_quietly(first);
    const struct device *peer = only_match(&surveys[0], selector, true, &all);
    /* The only device of --icd is under test, and may bear the name of an installed one, as a build
     * of PoCL does. */
    const bool may_mean_another =
        first == &named && surveys[0].count == 1 && !is_device_id(selector);
    if (peer ? may_mean_another : settings->icds.count || settings->remote) {
        surveys[1] = survey_quietly(first == &named ? &installed : &named);
        const struct device *other = only_match(&surveys[1], selector, false, &all);
        peer = other ? other : peer;
    }
    if (!peer && strcasecmp(selector, "oclgrind") == 0)
        fatal("--against oclgrind: it is not on PATH. Install it (Debian: oclgrind)");
    if (!peer)
        fatal("--against '%s' matches no device. There are:%s%s", selector, text_string(&all),
              settings->oclgrind ? "\n  oclgrind" : "");
    return peer;
}

struct other_devices install_second_opinions(struct settings *settings)
{
    static const struct second_opinions opinions = { peer_open,     peer_compare,  peer_complete,
                                                     peer_close,    oclgrind_open, cast_doubt,
                                                     oclgrind_close };
    struct other_devices others = { 0 };

    if (!has_users_tests(&settings->cases))
        return others;
    others.oclgrind = survey_oclgrind(settings);
    settings->oclgrind = others.oclgrind.devices;
    settings->peer = settings->cases.against ? find_peer(settings, others.peers) : NULL;
    settings->second_opinions = &opinions;
    return others;
}

void other_devices_free(struct other_devices *others)
{
    survey_free(&others->oclgrind);
    survey_free(&others->peers[0]);
    survey_free(&others->peers[1]);
}

bool device_is_under_test(const struct device *device, const struct settings *settings)
{
    const struct device *peer = settings->peer;

    if (settings->selectors.count || !peer)
        return device_is_selected(device, &settings->selectors);
    return !is_same_device(device, peer);
}

void keep_devices_under_test(struct survey *survey, const struct settings *settings)
{
    survey_keep(survey, device_is_under_test, settings);
    if (!survey->count)
        fatal("--against selects the only device. To compare it with itself, name it with --device "
              "too");
}
